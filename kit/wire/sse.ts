// Parses server-sent events (SSE), even when the network splits an event across several chunks.

const DATA = "data:";
const LINE_END = /\r\n|\r|\n/;

// Yields the data of the events that each chunk completes. A response that contains no events is
// yielded as one text, because some servers do not stream.
export async function* readEvents(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string[]> {
  let data: string[] = [];
  let hasEvents = false;
  const otherLines: string[] = [];
  for await (const lines of readLines(chunks)) {
    const events: string[] = [];
    for (const line of lines) {
      const isKeepAlive = line.startsWith(":");
      if (line.startsWith(DATA)) {
        data.push(line.slice(DATA.length).trim());
      } else if (line === "" && data.length > 0) {
        hasEvents = true;
        events.push(data.join("\n"));
        data = [];
      } else if (!hasEvents && !isKeepAlive) {
        otherLines.push(line);
      }
    }
    if (events.length > 0) yield events;
  }
  if (!hasEvents) yield [otherLines.join("\n").trim()];
}

// A chunk can end in the middle of a line, of a character, or of a "\r\n".
async function* readLines(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let unfinished = "";
  let endedInCr = false;
  for await (const chunk of chunks) {
    let text = decoder.decode(chunk, { stream: true });
    if (endedInCr && text.startsWith("\n")) text = text.slice(1);
    endedInCr = text.endsWith("\r");
    const lines = text.split(LINE_END);
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    yield lines;
  }
  yield [unfinished, ""]; // The blank line ends the last event, in case the server did not.
}

// Reads server-sent events: the data of each one, however the network cut the bytes.

export async function* readEvents(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const data: string[] = [];
  let body: string[] | undefined = []; // a response with no events in it is yielded whole
  for await (const line of readLines(chunks)) {
    if (line.startsWith("data:")) data.push(line.slice("data:".length).trim());
    else if (line === "" && data.length > 0) {
      body = undefined;
      yield data.splice(0).join("\n");
    } else if (!line.startsWith(":")) body?.push(line);
  }
  if (body) yield body.join("\n").trim();
}

// A chunk can end in the middle of a line, of a character, or of a "\r\n".
async function* readLines(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let unfinished = "";
  let afterCr = false;
  for await (const chunk of chunks) {
    const text = decoder.decode(chunk, { stream: true });
    const lines = (afterCr ? text.replace(/^\n/, "") : text).split(/\r\n|\r|\n/);
    afterCr = text.endsWith("\r");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
  yield* [unfinished, ""];
}

// The floor: the least that a Node program can do to stream one reply with fetch.
const [url, content] = process.argv.slice(2);
const response = await fetch(`${url}/chat/completions`, {
  method: "POST",
  headers: { "content-type": "application/json" },
  body: JSON.stringify({ model: "bench", stream: true, messages: [{ role: "user", content }] }),
});
let unfinished = "";
let answer = "";
const decoder = new TextDecoder();
for await (const chunk of response.body) {
  const lines = (unfinished + decoder.decode(chunk, { stream: true })).split("\n");
  unfinished = lines.pop();
  for (const line of lines) {
    if (line.startsWith("data: {")) {
      answer += JSON.parse(line.slice("data: ".length)).choices[0].delta.content ?? "";
    }
  }
}
console.log(answer);

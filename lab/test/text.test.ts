// What the model reads of a web page, and of a command that drew on its terminal.
import assert from "node:assert/strict";
import { test } from "node:test";
import { asSeen } from "../../kit/shell/redraws.ts";
import { htmlToText } from "../../kit/tools/html.ts";
import { unlessRunaway } from "./support/watchdog.ts";

const ADDRESS = new URL("https://example.com/docs/page");

test("a page's spaces collapse outside <pre>, and its links keep their addresses", () => {
  const pad = `\n${" ".repeat(200)}`;
  const html = `<div>${pad}<p>${pad}One${pad}two, <a href="../b?x=1&amp;y">see</a> <a href=#top>up</a></p>
<pre>\nif a &lt; b:\n\n    <b>go</b>()\n</pre><svg/><A HREF='javascript:x()'>no</A> 1 < 2`;
  const text = "One two, see (https://example.com/b?x=1&y) up\nif a < b:\n\n    go()\nno 1 < 2";
  assert.equal(htmlToText(html, ADDRESS), text);
});

test("escape codes and redraws are removed", () => {
  const cases = [
    ["\x1b[1;31mred\x1b[0m \x1b]8;;http://a\x1b\\link\x1b]8;;\x07\x1b(B", "red link"],
    ["10%\r50%\r100%\ndone\r\n", "100%\ndone\r\n"],
    ["wait |\b/\b-\bok", "wait ok"],
    ["keep\na 1%\nb 1%\n\x1b[2Aa 9%\nb 9%\n", "keep\na 9%\nb 9%\n"],
    ["old\x1b[2K\x1b[1Gnew", "new"],
  ];
  for (const [sent, seen] of cases) assert.equal(asSeen(sent), seen);
});

test("no repeated piece makes either quadratic", () => {
  for (const piece of [
    "<a ",
    "<a",
    "a",
    "<!--",
    "<script>",
    " ",
    "\x1b]",
    "\x1b[",
    "\x1b[Aa",
    "\r",
  ]) {
    const text = `<${piece.repeat(300_000 / piece.length)}`;
    const work = () => htmlToText(text, ADDRESS) + asSeen(text);
    assert.equal(typeof unlessRunaway(work), "string");
  }
});

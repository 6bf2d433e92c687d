// A call to one of our tools is run or corrected, however it is written. It is never an answer.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DIALECTS } from "../../kit/protocol/dialects.ts";
import { tidy } from "../../kit/protocol/index.ts";
import { createProseFilter } from "../../kit/terminal/prose.ts";
import { action } from "../harness/tags.ts";
import { readReply, toolOf } from "./support/replies.ts";

const tools = [
  toolOf("read_file", ["path", "offset?", "limit?"]),
  toolOf("write_file", ["path", "content"]),
  toolOf("bash", ["command", "timeout?"]),
  toolOf("search", ["pattern?", "path?"]),
];
const read = (text, cut = false) => readReply(text, tools, cut);
const tidied = (reply) => tidy({ text: "", cut: false, ...reply }, tools);

const READ = action("read_file", { path: "f" });
const ARGS = '{"path":"f"}';
const CALL = `{"name":"read_file","arguments":${ARGS}}`;

// biome-ignore format: the table has one row a line.
const SAMPLES = {
  "Hermes, Qwen, SmolLM": `<tool_call>\n${CALL}\n</tool_call>`,
  "Granite, Llama, Command": `<|tool_call|>[${CALL}]`,
  "older Mistral": `[TOOL_CALLS] [${CALL}]`,
  Mistral: `[TOOL_CALLS]read_file[ARGS]${ARGS}`,
  Kimi: `<|tool_calls_section_begin|><|tool_call_begin|>functions.read_file:0<|tool_call_argument_begin|>${ARGS}<|tool_call_end|><|tool_calls_section_end|>`,
  "DeepSeek V3": `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>read_file\n\`\`\`json\n${ARGS}\n\`\`\`<｜tool▁call▁end｜>`,
  "DeepSeek V3.1": `<｜tool▁call▁begin｜>read_file<｜tool▁sep｜>${ARGS}<｜tool▁call▁end｜>`,
  "gpt-oss": `<|channel|>commentary to=functions.read_file <|constrain|>json<|message|>${ARGS}<|call|>`,
  Llama: `<function=read_file>${ARGS}</function>`,
  "Qwen Coder": "<tool_call>\n<function=read_file>\n<parameter=path>\nf\n</parameter>\n</function>\n</tool_call>",
  GLM: "<tool_call>read_file\n<arg_key>path</arg_key>\n<arg_value>f</arg_value>\n</tool_call>",
  "Claude, MiniMax, DSML": '<｜DSML｜function_calls><｜DSML｜invoke name="read_file"><｜DSML｜parameter name="path" string="true">f</｜DSML｜parameter></｜DSML｜invoke></｜DSML｜function_calls>',
  "Kimi K3": '<|open|>tools<|sep|><|open|>call tool="read_file" index="1"<|sep|><|open|>argument key="path" type="string"<|sep|>f<|close|>argument<|sep|><|close|>call<|sep|><|close|>tools<|sep|><|close|>message<|sep|>',
  Gemma: '<|tool_call>call:read_file{path:<|"|>f<|"|>}<tool_call|>',
};
const MARKED = [
  ...DIALECTS.map((dialect) => SAMPLES[dialect.of]),
  '<｜｜DSML｜｜ calls>\n<｜｜DSML｜｜ invoke name="read_file">\n<｜｜DSML｜｜ parameter name="path" string="true">f</｜｜DSML｜｜ parameter>\n</｜｜DSML｜｜ invoke>\n</｜｜DSML｜｜ calls>',
  '<function_calls><invoke name="read_file"><parameter name="path">f</parameter></invoke></function_calls>',
  "<read_file><path>f</path></read_file>",
  '<read_file path="f"/>',
];
const BARE = [
  CALL,
  `\`\`\`json\n{"tool": "read_file", "path": "f"}\n\`\`\``,
  JSON.stringify({ type: "function", function: { name: "read_file", arguments: ARGS } }),
];

test("a whole call in any dialect becomes our tags, and nothing else of it stays", () => {
  for (const text of MARKED) {
    const rewritten = read(`Let me look. ${text}`).text;
    assert.equal(rewritten.replaceAll("\n", ""), `Let me look. ${READ}`, text);
    assert.equal(read(`${text}\n${text}`).actions.length, 2, text);
  }
  for (const text of BARE) assert.equal(read(`<think>Hm.</think>${text}`).text, READ, text);
});

test("a call that is cut, broken or for another tool is corrected", () => {
  for (const text of MARKED.slice(0, -2)) {
    assert.match(read(text.replace("read_file", "fly")).problem, /native/, text);
  }
  for (const text of MARKED.slice(0, -1)) {
    assert.match(read(text, true).problem, /token limit/, text);
    const half = text.slice(0, text.search(/\bf\b/) + 1);
    assert.match(read(half).problem, /native/, half);
  }
});

test("a call inside reasoning, a mention or an answer does not run", () => {
  const call = `<tool_call>${CALL}</tool_call>`;
  for (const text of [`<think>${call}</think>`, `Write \`${call}\`.`, `<final>${call}</final>`]) {
    assert.deepEqual(read(text).actions, [], text);
  }
});

test("file text in a native call arrives whole", () => {
  const content = '\n}</tool_call> "</content></action>" \\ <final>\n';
  const json = JSON.stringify({ name: "write_file", arguments: { path: "f", content } });
  assert.deepEqual(read(`<tool_call>${json}`).actions[0].args, { path: "f", content });
});

test("what only resembles a call is corrected, and other JSON and XML is an answer", () => {
  const calls = [
    '<acton tool="bash">ls</acton>',
    '<function name="bash">ls</function>',
    `I will send:\n\`\`\`json\n${CALL}\n\`\`\``,
    CALL.slice(0, -1),
    '{"name":"bash","arguments":{"cmd":"ls"}}',
    '[read_file(path="f")]',
    "Action: bash\nAction Input: ls",
  ];
  for (const text of calls) assert.match(read(text).problem ?? "", /only an <action>/, text);
  const answers = [
    '{"name":"search","version":"1.0.0"}',
    '{"name":"fly","arguments":{}}',
    '{"name":"bash","description":"Runs it","parameters":{}}',
    '<search><input name="search"></search>',
    "<bash>is a shell</bash>",
    `Send \`${CALL}\` to read.`,
  ];
  for (const text of answers) assert.equal(read(text).answer, text);
});

test("calls that the server lifted out run once, and a lost or buried one is named", () => {
  const calls = [{ name: "read_file", json: ARGS }];
  assert.equal(tidied({ text: "Look. ", calls }).text, `Look. ${READ}`);
  assert.equal(tidied({ text: READ, calls }).text, READ);
  assert.match(tidied({ text: "Look.", calls: [{ name: "bash", json: "{" }] }).problem, /native/);
  assert.match(tidied({ text: "Look.", lostCall: true }).problem, /native/);
  for (const reasoning of [READ, SAMPLES.Kimi]) {
    assert.match(tidied({ reasoning }).problem, /inside your reasoning/);
  }
});

test("after a strange ending, only a closed block counts", () => {
  const problemOf = (text) => tidied({ text, strangeEnd: "aborted" }).problem;
  for (const text of ["<final>It is", "It is", READ.replace("</action>", "")]) {
    assert.match(problemOf(text) ?? "", /broke off/, text);
  }
  for (const text of ["<final>It is.</final>", READ]) assert.equal(problemOf(text), undefined);
});

test("an action whose values are all closed runs without its </action>, unless it was cut", () => {
  const whole = action("write_file", { path: "f", content: "x" });
  for (const ending of ["", "\n"]) {
    assert.equal(read(whole.replace("</action>", ending)).text, whole);
  }
  assert(read(whole.replace("</action>", ""), true).problem);
  assert(read(whole.replace("</content></action>", "")).problem);
});

test("what a model says in the user's part after an action is dropped", () => {
  for (const speaker of ["Observations:", "User:"]) {
    assert.equal(read(`${READ}\n\n${speaker} made up\n${READ}`).text, READ);
    assert.equal(read(`Notes.\n${speaker} none`).answer, `Notes.\n${speaker} none`);
  }
});

test("an answer written as an action is the answer", () => {
  for (const rest of ["Fixed.", "Fixed.</action>", "<answer>Fixed.</answer></final>"]) {
    assert.equal(read(`<action tool="final">${rest}`).answer, "Fixed.");
  }
});

test("Markdown around a value is taken off, but not around file text", () => {
  const argsOf = (tool, args) => read(action(tool, args)).actions[0].args;
  for (const command of ["\n```sh\necho a\n```\n", "`echo a`", "~~~\necho a\n~~~"]) {
    assert.deepEqual(argsOf("bash", { command }), { command: "echo a" });
  }
  const content = "```js\n1\n```";
  assert.deepEqual(argsOf("write_file", { path: "`f`", content }), { path: "f", content });
  assert.deepEqual(argsOf("search", { pattern: "`a`" }), { pattern: "`a`" });
});

test("a stray fence, an entity or milliseconds are refused with a hint, but not in quotes", () => {
  const refusalOf = (args) => read(action("bash", args)).actions[0].refusal ?? "";
  assert.match(refusalOf({ command: "```sh\nls\n```\nThat lists it." }), /fence/);
  assert.match(refusalOf({ command: "true &amp;&amp; echo ok" }), /raw/);
  assert.match(refusalOf({ command: "ls &gt; out" }), /raw/);
  assert.match(refusalOf({ command: "ls", timeout: 120000 }), /in seconds/);
  assert.match(refusalOf({ command: "ls", timeout: 5000 }), /in seconds/);
  for (const command of ["grep '&amp;' a", "cat <<'E'\n```\n&lt;\n```\nE", "echo `date`"]) {
    assert.equal(refusalOf({ command, timeout: 7200 }), "", command);
  }
});

test("no dialect's markup is streamed to the person", () => {
  for (const text of [...MARKED, CALL]) {
    let shown = "";
    const filter = createProseFilter((_section, words) => (shown += words));
    for (const character of `If a < b, look. ${text}`) filter(character);
    assert.equal(shown, "If a < b, look. ", text);
  }
});

test("the tokens that frame a good answer are dropped", () => {
  const replies = [
    "<|channel>thought\n<channel|>It is 4.<turn|>",
    "<|channel>thought\n<channel|><final>It is 4.</final>",
    "<|channel|>final<|message|>It is 4.<|return|>",
    "<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>It is 4.",
    "Hm.<|close|>think<|sep|><|open|>response<|sep|>It is 4.<|close|>response<|sep|>",
  ];
  for (const text of replies) assert.equal(read(text).answer, "It is 4.", text);
});

test("a special token that we do not know is no answer, unless it is only spoken of", () => {
  for (const text of ["<|begin_call|>bash ls", "Look. <｜run▁tool｜>ls", "<|do>ls<do|>"]) {
    assert.match(read(text).problem ?? "", /nothing ran/, text);
  }
  for (const text of ["It starts with `<|im_start|>`.", "Write f <| x, or x |> f."]) {
    assert.equal(read(text).answer, text);
  }
  assert.equal(read("<final>Add <|pad|> to it.</final>").answer, "Add <|pad|> to it.");
});

test("Gemma's numbers need no quotes, and its strings may hold commas and braces", () => {
  const text = '<|tool_call>call:bash{command:<|"|>echo {a,b:1}<|"|>,timeout:5}<tool_call|>';
  assert.deepEqual(read(text).actions[0].args, { command: "echo {a,b:1}", timeout: "5" });
});

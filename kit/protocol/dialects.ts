// Lists the markup that each model family is trained to use for tool calls and for reasoning.

// `opening` matches everything before the arguments, and its group `name` is the tool's name. An
// "envelope" is JSON that contains the name too: {"name": "bash", "arguments": {…}}. Otherwise the
// arguments are a JSON object, or a series of `pair` matches that ends with `closing`.
export type Dialect =
  | { of: string; opening: RegExp; args: "envelope" | "json" }
  | { of: string; opening: RegExp; args: "pairs"; pair: RegExp; closing: RegExp };

const QWEN_PAIR = /\s*<parameter=(?<key>\w+)>\n?(?<value>.*?)\n?<\/parameter>/sy;
const GLM_PAIR = /\s*<arg_key>(?<key>\w+)<\/arg_key>\s*<arg_value>(?<value>.*?)<\/arg_value>/sy;
const INVOKE_PAIR =
  /\s*<(?<prefix>[\w:|｜ ]{0,20})parameter name="(?<key>\w+)"[^<>]{0,40}>(?<value>.*?)<\/\k<prefix>parameter>/sy;
const KIMI_PAIR =
  /\s*<\|open\|>argument key="(?<key>\w+)"[^<>]{0,40}<\|sep\|>(?<value>.*?)<\|close\|>argument<\|sep\|>/sy;
const GEMMA_PAIR = /[\s,]*(?<key>\w+):\s*(?:<\|"\|>(?<value>.*?)<\|"\|>|(?<bare>[\w.-]+))/sy;

// The first row that matches is used.
// biome-ignore format: the table has one row a line.
export const DIALECTS: Dialect[] = [
  { of: "Hermes, Qwen, SmolLM", opening: /<(?:tool_?calls?|tool_use|function_calls?)>\s*(?:```\w*\s*)?(?=[{[])/iy, args: "envelope" },
  { of: "Granite, Llama, Command", opening: /<\|(?:tool_call|python_tag|START_ACTION)\|>\s*(?=[{[])/y, args: "envelope" },
  { of: "older Mistral", opening: /\[TOOL_CALLS\]\s*(?=[{[])/y, args: "envelope" },
  { of: "Mistral", opening: /\[TOOL_CALLS\]\s*(?<name>[\w-]+)(?:\[CALL_ID\]\w+)?(?:\[ARGS\])?/y, args: "json" },
  { of: "Kimi", opening: /<\|tool_call_begin\|>\s*(?<name>[\w.-]+)(?::\d+)?\s*<\|tool_call_argument_begin\|>/y, args: "json" },
  { of: "DeepSeek V3", opening: /<｜tool▁call▁begin｜>function<｜tool▁sep｜>(?<name>[\w-]+)\s*```json/y, args: "json" },
  { of: "DeepSeek V3.1", opening: /<｜tool▁call▁begin｜>(?<name>[\w-]+)<｜tool▁sep｜>/y, args: "json" },
  { of: "gpt-oss", opening: /<\|channel\|>\w+ to=(?<name>[\w.-]+)[^{]{0,60}?<\|message\|>/y, args: "json" },
  { of: "Llama", opening: /<function=(?<name>[\w-]+)>(?=\s*\{)/y, args: "json" },
  { of: "Qwen Coder", opening: /<function=(?<name>[\w-]+)>/y, args: "pairs", pair: QWEN_PAIR, closing: /\s*<\/function>/y },
  { of: "GLM", opening: /<tool_call>(?<name>[\w-]+)(?=\s*<)/y, args: "pairs", pair: GLM_PAIR, closing: /\s*<\/tool_call>/y },
  { of: "Claude, MiniMax, DSML", opening: /<[\w:|｜ ]{0,20}invoke name="(?<name>[\w-]+)"\s*>/y, args: "pairs", pair: INVOKE_PAIR, closing: /\s*<\/[\w:|｜ ]{0,20}invoke>/y },
  { of: "Kimi K3", opening: /<\|open\|>call tool="(?<name>[\w.-]+)"[^<>]{0,40}<\|sep\|>/y, args: "pairs", pair: KIMI_PAIR, closing: /\s*<\|close\|>call<\|sep\|>/y },
  { of: "Gemma", opening: /<\|tool_call>call:(?<name>[\w.-]+)\{/y, args: "pairs", pair: GEMMA_PAIR, closing: /\s*\}/y },
];

// These match the start of every `opening` above, and the tags that models put around a call.
const MARKS = [
  /<\/?(?:\w{1,20}:)?(?:tool_?calls?|tool_use|tool_code|function_calls?)>/,
  /<tool[\s>]|<tool_call\b(?:\|>)?|<function=|<(?:\w{1,20}:)?invoke\b/,
  /<\/?[|｜]{1,2}DSML[^<>]{0,40}>?/,
  /<[|｜](?:tool|python_tag|call|eom_id|START_ACTION|END_ACTION)[^<>]{0,40}>|<\|channel\|>\w+ to=/,
  /<\|(?:open|close)\|>(?:tools|call)[^<>]{0,80}<\|sep\|>/,
  /\[TOOL_CALLS\]/,
];
export const NATIVE_MARK = new RegExp(MARKS.map(({ source }) => source).join("|"));

// This matches <|any_token|>. An unknown one may start a call, so it is never taken as an answer.
export const SPECIAL_TOKEN = /<[|｜]\w[^\s<>]{0,40}>|<\w{1,40}\|>/;

// These special tokens only mark the start or the end of a reply, so they are dropped.
const FRAMES = [
  /<\|start\|>assistant|<\|channel\|>final<\|message\|>|<\|(?:return|end)\|>/, // gpt-oss
  /<\|(?:open|close)\|>(?:response|message)<\|sep\|>|<\|end_of_msg\|>/, // Kimi K3
  /<\|(?:im_end|eot_id|endoftext|end_of_text)\|>|<turn\|>|<｜end▁of▁sentence｜>/,
  /<\|(?:START|END)_RESPONSE\|>|<\|(?:begin|end)_of_box\|>/, // Command, GLM
];
export const FRAME = new RegExp(`(?<frame>${FRAMES.map(({ source }) => source).join("|")})`);

// Some servers omit the opening tag. With `lone`, all text before the closing tag is reasoning.
// biome-ignore format: the table has one row a line.
export const REASONING = [
  { opening: /<think(?=[\s/>]|$)>?/, closing: /<\/think\s*>/gi, lone: true },
  { opening: /<thinking(?=[\s/>]|$)>?/, closing: /<\/thinking\s*>/gi },
  { opening: /<thought(?=[\s/>]|$)>?/, closing: /<\/thought\s*>/gi },
  { opening: /<\w{1,20}:think>/, closing: /<\/\w{1,20}:think>/gi, lone: true },
  { opening: /\[THINK\]/, closing: /\[\/THINK\]/gi, lone: true },
  { opening: /◁think▷/, closing: /◁\/think▷/gi, lone: true },
  { opening: /<\|START_THINKING\|>/, closing: /<\|END_THINKING\|>/gi, lone: true },
  { opening: /<\|channel>thought/, closing: /<channel\|>/gi, lone: true },
  { opening: /<\|open\|>think<\|sep\|>/, closing: /<\|close\|>think<\|sep\|>/gi, lone: true },
  { opening: /<\|channel\|>analysis<\|message\|>/, closing: /<\|end\|>/gi },
];

// Kept only so that copies of the released days still run. Their tools say nothing of themselves,
// so this says it for them. Each is known by its whole example.

// biome-ignore format: the table has one row a line.
const ROWS = [
  ['<action tool="read_file"><path>PATH</path></action>', { kinds: { path: "file", offset: "firstLine", limit: "word" } }],
  ['<action tool="write_file"><path>PATH</path><content>TEXT</content></action>', { kinds: { path: "file", content: "text" }, failsCleanly: true }],
  ['<action tool="edit_file"><path>PATH</path><old>OLD</old><new>NEW</new></action>', { kinds: { path: "file", old: "text", new: "text", all: "word" }, failsCleanly: true }],
  ['<action tool="bash"><command>COMMAND</command></action>', { kinds: { command: "shell", timeout: "seconds" } }],
  ['<action tool="get_time"><timezone>Asia/Tokyo</timezone></action>', { kinds: { timezone: "word" } }],
  ['<action tool="todo"><items>LIST</items></action>', { kinds: { items: "word" }, isPlan: true }],
] as const;

export const RELEASED_TOOLS = new Map<string, object>(ROWS);

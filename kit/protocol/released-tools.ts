// Keeps learners' copies of earlier releases working. Their tools lack fields such as `kinds`, so
// this table supplies those fields, by the tool's name and parameters.

// biome-ignore format: the table has one row a line.
export const RELEASED_TOOLS: Record<string, object> = {
  "read_file(path,offset?,limit?)": { kinds: { path: "file", offset: "firstLine", limit: "count" } },
  "write_file(path,content)": { kinds: { path: "file", content: "text" }, failsCleanly: true },
  "edit_file(path,old,new,all?)": { kinds: { path: "file", old: "text", new: "text", all: "word" }, failsCleanly: true },
  "bash(command,timeout?)": { kinds: { command: "shell", timeout: "seconds" } },
  "get_time(timezone?)": { kinds: { timezone: "word" } },
  "todo(items)": { kinds: { items: "word" }, isPlan: true },
};

// The shell: keeps a command from hanging the agent, flooding it, seeing its key or outliving it.

export * from "./released.ts";
export { trustedPath } from "./sandbox/path.ts";
export type { Server } from "./servers/server.ts";
export { toolsOfServers } from "./servers/servers.ts";
export { createShell, type Shell } from "./shell.ts";
export { atMostAtOnce, spawnTied } from "./tied.ts";

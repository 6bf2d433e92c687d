// This part supervises commands and MCP servers: timeouts, output limits, clean-up and the sandbox.
export * from "./released.ts";
export { trustedPath } from "./sandbox/path.ts";
export type { Server } from "./servers/server.ts";
export { toolsOfServers } from "./servers/servers.ts";
export { createShell, type Shell } from "./shell.ts";
export { atMostAtOnce, spawnTied } from "./tied.ts";

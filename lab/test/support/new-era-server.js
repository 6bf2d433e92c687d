// A server made with MCP's own SDK, which refuses the handshake of the revisions before 2026-07-28.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

serveStdio(
  () => {
    const server = new McpServer({ name: "new-era", version: "1" });
    server.registerTool("hello", { description: "Greets." }, () => ({
      content: [{ type: "text", text: "HELLO" }],
    }));
    return server;
  },
  { legacy: "reject" },
);

#!/usr/bin/env node
// The installed `tagloop` command: starts day 5, compiled.
import { setFlagsFromString } from "node:v8";

// Node 20 optimises fetch's WebAssembly HTTP parser, which costs a short run more than it saves.
if (process.versions.node.startsWith("20.")) {
  void globalThis.Response; // loads fetch first: changing a flag voids Node's cache of its own code
  setFlagsFromString("--liftoff-only");
}

await import("../dist/index.js");

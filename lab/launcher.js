#!/usr/bin/env node
// The installed `tagloop` command: starts day 5, compiled.
await import("../dist/index.js");

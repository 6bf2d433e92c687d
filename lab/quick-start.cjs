// Node 20 optimises fetch's WebAssembly HTTP parser, which costs a short run more than it saves.
if (process.versions.node.startsWith("20.")) {
  void globalThis.Response; // loads fetch first: changing a flag voids Node's cache of its own code
  require("node:v8").setFlagsFromString("--liftoff-only");
}

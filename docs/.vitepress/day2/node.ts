// Writes a stand-in for a `node:` module. The kit imports a few of these modules, but day 2's loop
// calls none of their functions. So each function only has to exist, and throws if it is called.
export async function standInFor(module: string): Promise<string> {
  const names = Object.keys(await import(module));
  const functions = names.map((name) => {
    const message = JSON.stringify(`${name} from ${module} is not available in the browser.`);
    return `function _${name}() { throw new Error(${message}); } export { _${name} as ${name} };`;
  });
  return functions.join("\n");
}

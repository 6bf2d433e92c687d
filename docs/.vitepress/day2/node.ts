// Stands in for the functions that the kit imports from Node. Day 2's loop calls none of them.

function missing(name: string) {
  return () => {
    throw new Error(`Node's ${name} is not available in the browser.`);
  };
}

export const createHash = missing("createHash");
export const isDeepStrictEqual = missing("isDeepStrictEqual");
export const setTimeout = missing("setTimeout");
export const text = missing("text");

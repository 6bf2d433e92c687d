// Six bugs in JavaScript, each reported by its symptom.
// They belong to the tuning set, so a score on them is not a fair test. A model wrote them.
import { type Task, text } from "../task.ts";
import { bug } from "./bug.ts";

export const IN_JAVASCRIPT: Task[] = [
  bug({
    file: "cache.js",
    report: "An entry that has just been updated is the first to be evicted.",
    code: text`
      // Keeps the \`limit\` entries that were used most recently.
      class Cache {
        constructor(limit) {
          this.limit = limit;
          this.entries = new Map();
        }

        get(key) {
          if (!this.entries.has(key)) return undefined;
          const value = this.entries.get(key);
          this.entries.delete(key);
          this.entries.set(key, value);
          return value;
        }

        set(key, value) {
          this.entries.set(key, value); // store
          if (this.entries.size > this.limit) {
            const [oldest] = this.entries.keys();
            this.entries.delete(oldest);
          }
        }
      }

      module.exports = { Cache };
    `,
    test: text`
      const c = new cache.Cache(2);
      c.set("a", 1);
      c.set("b", 2);
      c.set("a", 3);
      c.set("c", 4);
      equal([c.get("a"), c.get("b")], [3, undefined]);
    `,
    hidden: text`
      const d = new cache.Cache(2);
      for (const key of "xyy") d.set(key, 0);
      equal(d.get("x"), 0);
      d.set("z", 1);
      equal(["x", "y", "z"].map((key) => d.get(key)), [0, undefined, 1]);
    `,
    fix: [
      "this.entries.set(key, value); // store",
      "this.entries.delete(key);\n    this.entries.set(key, value);",
    ],
  }),
  bug({
    file: "options.js",
    report: "A client made with `retries: 0` still retries three times.",
    code: text`
      const DEFAULTS = { retries: 3, timeout: 5000, verbose: true, prefix: "/api" };

      // Fills in each option that the caller has left out.
      function resolve(given = {}) {
        const unknown = Object.keys(given).filter((name) => !(name in DEFAULTS));
        if (unknown.length > 0) {
          throw new TypeError("unknown option: " + unknown[0]);
        }
        const options = {};
        for (const name of Object.keys(DEFAULTS)) {
          options[name] = given[name] || DEFAULTS[name];
        }
        if (options.retries < 0) {
          throw new RangeError("retries must not be negative");
        }
        return options;
      }

      module.exports = { resolve };
    `,
    test: text`
      equal(options.resolve().retries, 3);
      equal(options.resolve({ retries: 0 }).retries, 0);
    `,
    hidden: text`
      equal(options.resolve({ verbose: false, prefix: "" }), { retries: 3, timeout: 5000, verbose: false, prefix: "" });
      equal(options.resolve({ timeout: undefined }).timeout, 5000);
    `,
    fix: ["||", "??"],
  }),
  bug({
    file: "query.js",
    report: 'A token that ends in "==" comes out of a query string cut short.',
    code: text`
      function decode(text) {
        return decodeURIComponent(text.replace(/\\+/g, " "));
      }

      // Turns "a=1&b=2&a=3" into { a: ["1", "3"], b: "2" }.
      function parse(query) {
        const result = {};
        for (const pair of query.replace(/^\\?/, "").split("&")) {
          if (pair === "") continue;
          const [name, text = ""] = pair.split("=");
          const key = decode(name);
          const value = decode(text);
          if (Object.hasOwn(result, key)) {
            result[key] = [].concat(result[key], value);
          } else {
            result[key] = value;
          }
        }
        return result;
      }

      module.exports = { parse };
    `,
    test: text`
      equal(query.parse("?a=1&a=2&b"), { a: ["1", "2"], b: "" });
      equal(query.parse("token=YQ=="), { token: "YQ==" });
    `,
    hidden: text`
      equal(query.parse("f=x=y+z&g=%3D&h="), { f: "x=y z", g: "=", h: "" });
    `,
    fix: [
      'const [name, text = ""] = pair.split("=");',
      'const [name, ...rest] = pair.split("=");\n    const text = rest.join("=");',
    ],
  }),
  bug({
    file: "emitter.js",
    report: "A listener is skipped if the one before it was added with once.",
    code: text`
      class Emitter {
        constructor() {
          this.listeners = {};
        }

        on(name, listener) {
          (this.listeners[name] ??= []).push(listener);
        }

        off(name, listener) {
          const list = this.listeners[name] ?? [];
          const index = list.indexOf(listener);
          if (index >= 0) list.splice(index, 1);
        }

        once(name, listener) {
          const wrapper = (...args) => {
            this.off(name, wrapper);
            listener(...args);
          };
          this.on(name, wrapper);
        }

        emit(name, ...args) {
          for (const listener of this.listeners[name] ?? []) listener(...args);
        }
      }

      module.exports = { Emitter };
    `,
    test: text`
      const e = new emitter.Emitter();
      const heard = [];
      e.once("x", () => heard.push("first"));
      e.on("x", () => heard.push("second"));
      e.emit("x");
      equal(heard, ["first", "second"]);
    `,
    hidden: text`
      e.once("x", (n) => heard.push(n));
      e.once("x", (n) => heard.push(n + 1));
      e.emit("x", 1);
      e.emit("x", 5);
      e.emit("nobody");
      equal(heard.slice(2), ["second", 1, 2, "second"]);
    `,
    fix: ["of this.listeners[name] ?? [])", "of [...(this.listeners[name] ?? [])])"],
  }),
  bug({
    file: "versions.js",
    report: "The updater offers 1.9.0 as the latest release, though 1.10.0 is out.",
    code: text`
      function parse(version) {
        const match = /^v?(\\d+)\\.(\\d+)\\.(\\d+)$/.exec(version.trim());
        if (!match) throw new TypeError("bad version: " + version);
        return match.slice(1);
      }

      // Gives -1, 0 or 1.
      function compare(a, b) {
        const left = parse(a);
        const right = parse(b);
        for (let i = 0; i < 3; i++) {
          if (left[i] < right[i]) return -1;
          if (left[i] > right[i]) return 1;
        }
        return 0;
      }

      function latest(list) {
        return [...list].sort(compare).at(-1);
      }

      module.exports = { compare, latest };
    `,
    test: text`
      equal(versions.latest(["1.2.0", "1.10.0", "1.9.0"]), "1.10.0");
    `,
    hidden: text`
      equal([versions.compare("v10.0.0", "9.9.9"), versions.compare("1.0.2", "1.0.11"), versions.compare("1.0.0", "v1.0.0")], [1, -1, 0]);
    `,
    fix: ["match.slice(1)", "match.slice(1).map(Number)"],
  }),
  bug({
    file: "filter.js",
    report: "When two lines in a row hold the word, only the first is found.",
    code: text`
      function escape(word) {
        return word.replace(/[^\\w\\s]/g, "\\\\$&");
      }

      function patternFor(word) {
        return new RegExp(escape(word), "gi");
      }

      // Gives the lines that hold the word, in any case.
      function matching(lines, word) {
        const pattern = patternFor(word);
        return lines.filter((line) => pattern.test(line));
      }

      // Puts brackets around every place where the word stands.
      function highlight(line, word) {
        return line.replace(patternFor(word), "[$&]");
      }

      module.exports = { matching, highlight };
    `,
    test: text`
      equal(filter.matching(["an error", "Error two", "fine"], "error"), ["an error", "Error two"]);
      equal(filter.highlight("a b a", "a"), "[a] b [a]");
    `,
    hidden: text`
      equal(filter.matching(["x a.b", "A.B", "a.b", "acb"], "a.b"), ["x a.b", "A.B", "a.b"]);
    `,
    fix: ["pattern.test(line)", "line.search(pattern) >= 0"],
  }),
];

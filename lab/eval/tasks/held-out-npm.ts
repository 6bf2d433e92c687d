// Eight faults to put into npm packages, each reported by its symptom. A model wrote them.
// Use them only to score. If you tune the agent on them, their score no longer proves anything.

import { type Task, text } from "../task.ts";
import { packageBug } from "./package-bug.ts";

export const FROM_NPM: Task[] = [
  packageBug({
    source: { registry: "npm", name: "eventemitter3", version: "5.0.1" },
    file: "index.js",
    fault: { from: "return [handlers.fn];", to: "return [handlers];" },
    report:
      'After `emitter.on("save", fn)`, `emitter.listeners("save")` should give `[fn]`, but what it gives cannot be called.',
    test: text`
      const EventEmitter = require("./index.js");

      const fn = () => {};
      equal(new EventEmitter().on("save", fn).listeners("save"), [fn]);
    `,
    hidden: text`
      const other = () => {};
      const emitter = new EventEmitter();
      equal(emitter.listeners("a"), []);
      equal(emitter.listeners("toString"), []);
      equal(emitter.once("a", other).listeners("a"), [other]);
      equal(emitter.on("a", fn).on("a", fn).listeners("a"), [other, fn, fn]);
      emitter.listeners("a").length = 0;
      equal(emitter.listenerCount("a"), 3);
      equal(emitter.off("a", fn).listeners("a"), [other]);
      const symbol = Symbol();
      equal(emitter.on(symbol, fn).listeners(symbol), [fn]);
    `,
  }),
  packageBug({
    source: { registry: "npm", name: "denque", version: "2.1.0" },
    file: "index.js",
    fault: {
      from: "this.size() > this._capacity) this.pop();",
      to: "this.size() > this._capacity) this.shift();",
    },
    report:
      "On a full queue, `new Denque([1, 2, 3], { capacity: 3 })`, `unshift(0)` seems to do nothing. The queue should then hold 0, 1, 2.",
    test: text`
      const Denque = require("./index.js");

      const queue = new Denque([1, 2, 3], { capacity: 3 });
      queue.unshift(0);
      equal(queue.toArray(), [0, 1, 2]);
    `,
    hidden: text`
      equal(queue.unshift(-1), 3);
      equal(queue.toArray(), [-1, 0, 1]);
      equal(queue.unshift(), 3);
      equal(queue.toArray(), [-1, 0, 1]);
      queue.push(9);
      equal(queue.toArray(), [0, 1, 9]);
      const open = new Denque();
      equal([1, 2, 3, 4, 5, 6, 7, 8, 9].map((n) => open.unshift(n)), [1, 2, 3, 4, 5, 6, 7, 8, 9]);
      equal(open.toArray(), [9, 8, 7, 6, 5, 4, 3, 2, 1]);
      equal(open.unshift(undefined), 10);
      const shifted = new Denque([1, 2]);
      shifted.shift();
      equal(shifted.unshift(5), 2);
    `,
  }),
  packageBug({
    source: { registry: "npm", name: "quick-lru", version: "5.1.1" },
    file: "index.js",
    fault: { from: "of this.oldCache.entries()", to: "of this.cache.entries()" },
    report:
      "`onEviction` is called for keys that are still in the cache. With `maxSize: 2`, after `set` of a, b, c and d, it should have been called for a and b only.",
    test: text`
      const QuickLRU = require("./index.js");

      const evicted = [];
      const lru = new QuickLRU({ maxSize: 2, onEviction: (key) => evicted.push(key) });
      lru.set("a", 1).set("b", 2).set("c", 3).set("d", 4);
      equal(evicted, ["a", "b"]);
    `,
    hidden: text`
      equal(["a", "b", "c", "d"].map((key) => lru.has(key)), [false, false, true, true]);
      equal(lru.get("c"), 3);
      lru.set("e", 5);
      equal(evicted, ["a", "b", "d"]);
      equal(lru.size, 2);
      const pairs = [];
      const one = new QuickLRU({ maxSize: 1, onEviction: (...pair) => pairs.push(pair) });
      one.set("x", 1);
      equal(pairs, []);
      one.set("y", 2);
      equal(pairs, [["x", 1]]);
      equal([...new QuickLRU({ maxSize: 1 }).set("x", 1).set("y", 2)], [["y", 2]]);
      equal([...new QuickLRU({ maxSize: 1, onEviction: "no" }).set(1, 1).set(2, 2)], [[2, 2]]);
    `,
  }),
  packageBug({
    source: { registry: "npm", name: "retry", version: "0.13.1" },
    file: "lib/retry_operation.js",
    fault: { from: "counts[message] = count;", to: "counts[error] = count;" },
    report:
      'After an operation fails with "busy", "busy" and "closed", `operation.mainError()` gives "closed". It should give the most frequent error, "busy".',
    test: text`
      const retry = require("./index.js");

      function failWith(...messages) {
        const operation = retry.operation({ retries: 0 });
        operation.attempt(() => {});
        for (const message of messages) operation.retry(new Error(message));
        return operation;
      }

      equal(failWith("busy", "busy", "closed").mainError().message, "busy");
    `,
    hidden: text`
      equal(failWith().mainError(), null);
      equal(failWith("a").mainError().message, "a");
      equal(failWith("a", "b").mainError().message, "b");
      equal(failWith("b", "a", "a", "b").mainError().message, "b");
      const mixed = failWith("a", "b", "c", "b", "d");
      equal(mixed.errors().indexOf(mixed.mainError()), 3);
      equal(mixed.errors().map((error) => error.message), ["a", "b", "c", "b", "d"]);
    `,
  }),
  packageBug({
    source: { registry: "npm", name: "content-type", version: "1.0.5" },
    file: "index.js",
    fault: {
      from: "if (str.length > 0 && !TEXT_REGEXP.test(str))",
      to: "if (!TEXT_REGEXP.test(str))",
    },
    report:
      '`format({ type: "text/html", parameters: { note: "" } })` throws a TypeError. It should give `text/html; note=""`.',
    test: text`
      const { format } = require("./index.js");

      equal(format({ type: "text/html", parameters: { note: "" } }), 'text/html; note=""');
    `,
    hidden: text`
      const withValue = (x) => format({ type: "a/b", parameters: { x } });
      equal(withValue(""), 'a/b; x=""');
      equal(withValue("utf-8"), "a/b; x=utf-8");
      equal(withValue(0), "a/b; x=0");
      equal(withValue("two words"), 'a/b; x="two words"');
      equal(withValue('say "hi"'), 'a/b; x="say \\\\"hi\\\\""');
      equal(withValue("a\\\\b"), 'a/b; x="a\\\\\\\\b"');
      throws(() => withValue("a\\nb"), /TypeError: invalid parameter value/);
      throws(() => withValue("\\0"), /TypeError: invalid parameter value/);
      throws(() => format({ type: "a/b", parameters: { "": "x" } }), /invalid parameter name/);
    `,
  }),
  packageBug({
    source: { registry: "npm", name: "range-parser", version: "1.2.1" },
    file: "index.js",
    fault: { from: "range.start > current.end + 1", to: "range.start > current.end" },
    report:
      '`parseRange(100, "bytes=0-4,5-9", { combine: true })` gives two ranges. It should give one, from 0 to 9.',
    test: text`
      const parseRange = require("./index.js");

      equal([...parseRange(100, "bytes=0-4,5-9", { combine: true })], [{ start: 0, end: 9 }]);
    `,
    hidden: text`
      const combined = (header) =>
        parseRange(100, header, { combine: true }).map(({ start, end }) => start + "-" + end);
      equal(combined("bytes=20-29,10-19,30-"), ["10-99"]);
      equal(combined("bytes=0-4,6-9"), ["0-4", "6-9"]);
      equal(combined("bytes=0-10,5-20"), ["0-20"]);
      equal(combined("bytes=0-50,5-9"), ["0-50"]);
      equal(combined("bytes=50-60,0-4"), ["50-60", "0-4"]);
      equal(combined("bytes=5-9,50-60,0-6"), ["0-9", "50-60"]);
      equal(parseRange(100, "items=0-1", { combine: true }).type, "items");
      equal(parseRange(100, "bytes=0-4,5-9").length, 2);
    `,
  }),
  packageBug({
    source: { registry: "npm", name: "negotiator", version: "0.6.3" },
    file: "lib/language.js",
    fault: {
      from: "spec.prefix.toLowerCase() === p.full.toLowerCase()",
      to: "spec.prefix === p.full.toLowerCase()",
    },
    report:
      'With the header `Accept-Language: EN-US`, `negotiator.languages(["en"])` gives nothing. It should give `["en"]`.',
    test: text`
      const Negotiator = require("./index.js");

      function languages(header, available) {
        return new Negotiator({ headers: { "accept-language": header } }).languages(available);
      }

      equal(languages("EN-US", ["en"]), ["en"]);
    `,
    hidden: text`
      equal(languages("Fr-ca", ["de", "FR"]), ["FR"]);
      equal(languages("EN-us", ["en-US"]), ["en-US"]);
      equal(languages("EN", ["en-GB"]), ["en-GB"]);
      equal(languages("en-US", ["en-GB", ""]), []);
      equal(languages("*", ["de", "fr"]), ["de", "fr"]);
      equal(languages("en-US", ["en", "en-US"]), ["en-US", "en"]);
      equal(languages("en, fr-CA", ["en-GB", "fr"]), ["fr", "en-GB"]);
      equal(languages("de;q=0.5, fr", ["de", "fr"]), ["fr", "de"]);
      equal(languages("fr, de", ["de", "fr"]), ["fr", "de"]);
      equal(languages("*, de;q=0", ["de", "fr"]), ["fr"]);
      equal(languages("EN-US"), ["EN-US"]);
    `,
  }),
  packageBug({
    source: { registry: "npm", name: "semver", version: "7.6.3" },
    file: "classes/comparator.js",
    fault: { from: "new SemVer(version, this.options)", to: "new SemVer(version)" },
    report:
      '`new Comparator(">=1.0.0", { loose: true }).test("01.2.3")` gives false. It should give true.',
    test: text`
      const { Comparator } = require("./index.js");

      equal(new Comparator(">=1.0.0", { loose: true }).test("01.2.3"), true);
    `,
    hidden: text`
      const { SemVer } = require("./index.js");
      equal(new Comparator("<2.0.0", true).test("1.2.3beta"), true);
      equal(new Comparator(">=2.0.0", true).test("01.2.3"), false);
      equal(new Comparator(">=1.0.0").test("01.2.3"), false);
      equal(new Comparator(">=1.0.0", true).test("not a version"), false);
      equal(new Comparator("").test("not a version"), true);
      equal(new Comparator(">9.0.0").test(Comparator.ANY), true);
      equal(new Comparator("=1.2.3").test(new SemVer("1.2.3")), true);
      equal(new Comparator(">1.2.3").test("1.2.3"), false);
    `,
  }),
];

// Makes the --show page of a trial's session, with no model or key set, and reads facts from it.
import assert from "node:assert/strict";

export async function pageOf(trial, id = "last", flags = []) {
  const env = { OPENAI_MODEL: undefined };
  const { stdout, stderr, code } = await trial.run([], ["--show", id, ...flags], { env });
  assert.equal(code, 0, stderr);
  const ids = new Set([...stdout.matchAll(/ id="([^"]*)"/g)].map(([, id]) => id));
  for (const [, target] of stdout.matchAll(/ href="#([^"]*)"/g)) {
    assert(ids.has(target), `The link to #${target} leads nowhere.`);
  }
  const [top, steps] = stdout.split("</header>");
  return { whole: stdout, top, steps };
}

export function changedOn(top) {
  const [, row = ""] = /<dt>Changed<\/dt><dd>(.*?)<\/dd>/s.exec(top) ?? [];
  return [...row.matchAll(/<code>(.*?)<\/code>/g)].map(([, path]) => path).sort();
}

// What a person sees, in a real terminal: tmux draws the screen, and we read it back.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { bash } from "../checks/day3.ts";
import { bareEnvironment } from "../harness/course.ts";
import { bundleDays } from "../harness/stage.ts";
import { final } from "../harness/tags.ts";
import { HUNG_MS, withTrial } from "../harness/trial.ts";

const COLUMNS = 40;
const WAIT = "until [ -e go ]; do sleep 0.02; done";
const skip = spawnSync("tmux", ["-V"]).error ? "tmux is not installed" : false;
const programOf = await bundleDays();

// Starts day 5 on a tmux server of its own, and sends it a first task.
function inTmux(script, use) {
  return withTrial([], async (trial) => {
    const { url, requests } = await trial.listen(script);
    const env = { ...bareEnvironment(), HOME: trial.home, LANG: "C.UTF-8", VISUAL: "sh edit" };
    const server = ["-u", "-f", "/dev/null", "-S", join(trial.home, "tmux")];
    const tmux = (...args) => execFileSync("tmux", [...server, ...args], { env, encoding: "utf8" });
    const screen = () => tmux("capture-pane", "-p").trimEnd();
    async function until(sign, read = screen) {
      const deadline = Date.now() + HUNG_MS;
      while (!sign.test(read()) && Date.now() < deadline) await sleep(20);
      assert.match(read(), sign);
    }
    const day = [process.execPath, ...programOf(5), "--yes", "--model", "m", "--base-url", url];
    tmux("new-session", "-d", "-x", String(COLUMNS), "-y", "40", "-c", trial.cwd, ...day);
    try {
      await until(/^>$/m);
      tmux("send-keys", "work", "Enter");
      const letItEnd = () => trial.write({ go: "" });
      await use({ tmux, screen, until, letItEnd, requests, write: trial.write });
    } finally {
      tmux("kill-server");
    }
  });
}

test("the footer leaves nothing behind it, and erases nothing above it", { skip }, () =>
  inTmux([bash(`echo one; echo two; ${WAIT}`), final("Finished.")], async (terminal) => {
    await terminal.until(/ {2}two\n. \d+ s/);
    terminal.tmux("send-keys", "draft");
    await terminal.until(/> draft/);
    terminal.letItEnd();
    await terminal.until(/2 steps.*> draft/s);
    const whole =
      /> work\n\* bash echo one.*\n {2}one\n {2}two\nFinished\.\n2 steps[^>]*\n> draft$/;
    assert.match(terminal.screen(), whole);
  }),
);

test(
  "a Chinese character takes two columns, in a shortened row and under the cursor",
  { skip },
  () =>
    inTmux([bash(`: ${"汉".repeat(COLUMNS)}; ${WAIT}`), final("Finished.")], async (terminal) => {
      await terminal.until(/\d+ s$/);
      assert.match(terminal.screen(), /^\* bash : 汉{14} …$/m);
      terminal.tmux("send-keys", "一二三四", "Left", "!");
      await terminal.until(/> 一二三!四/);
      await terminal.until(/^9$/m, () => terminal.tmux("display-message", "-p", "#{cursor_x}"));
      terminal.letItEnd();
    }),
);

test("a draft of several rows comes back to the prompt without erasing the answer", { skip }, () =>
  inTmux([bash(WAIT), final("Finished.")], async (terminal) => {
    await terminal.until(/\* bash/);
    terminal.tmux("send-keys", "x".repeat(8 * COLUMNS), "Left", "!");
    await terminal.until(/x!/);
    terminal.letItEnd();
    await terminal.until(/^> x+\nx/m);
    assert.match(terminal.screen(), /Finished\.\n2 steps/);
  }),
);

test("Ctrl+G gives the draft to the editor, and keeps it if the editor fails", { skip }, () =>
  inTmux([final("Finished.")], async (terminal) => {
    await terminal.until(/1 step.*\n>$/s);
    terminal.write({ edit: 'echo spoilt > "$1"; exit 1' });
    terminal.tmux("send-keys", "draft", "C-g");
    await terminal.until(/failed.*> draft$/s);
    terminal.write({ edit: "echo Waiting; sleep 100" });
    terminal.tmux("send-keys", "C-g");
    await terminal.until(/Waiting/);
    terminal.tmux("send-keys", "C-c");
    await terminal.until(/Waiting.*failed.*> draft$/s);
    terminal.write({ edit: 'echo Editing; read -r line; printf "\\n%s\\n" "$line" >> "$1"' });
    terminal.tmux("send-keys", "C-g");
    await terminal.until(/Editing/);
    terminal.tmux("send-keys", "more", "Enter");
    await terminal.until(/> draft\n… more$/);
    terminal.tmux("send-keys", "!", "Enter");
    await terminal.until(/more!\nFinished/);
    assert.equal(terminal.requests[1].messages.at(-1).content, "draft\nmore!");
  }),
);

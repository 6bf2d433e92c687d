// Day 1's core: a streamed conversation that remembers.
import { TASK } from "../harness/trial.ts";
import { core, has, lacks, same } from "./check.ts";

export const day1 = [
  core(
    "step 1",
    "sends the task to the endpoint",
    "With `-p TASK`, the program sends a POST request to `$OPENAI_BASE_URL/chat/completions`, with `$OPENAI_API_KEY` as a Bearer token. The body has `model` (from `$OPENAI_MODEL`), `stream: true` and `messages`. The last message is the task, with the role `user`.",
    async (t) => {
      const { requests } = await t.print(["Hi."], [], { env: { OPENAI_API_KEY: "test-key" } });
      same("the path", requests[0]?.path, "/v1/chat/completions");
      same("the authorization header", requests[0].headers.authorization, "Bearer test-key");
      same(
        "model and stream",
        [requests[0].body.model, requests[0].body.stream],
        ["scripted-model", true],
      );
      same("the last message", requests[0].messages.at(-1), { role: "user", content: TASK });
    },
  ),
  core(
    "step 2",
    "prints the streamed answer",
    "The answer is the `choices[0].delta.content` of every chunk, joined together. Some chunks have no content. With `-p`, stdout contains only the answer, and the exit code is 0.",
    async (t) => {
      const { stdout, code } = await t.print(["Hello from a reply in several chunks. 你好！"]);
      same("stdout", stdout.trim(), "Hello from a reply in several chunks. 你好！");
      same("the exit code", code, 0);
    },
  ),
  core(
    "step 3",
    "remembers the conversation",
    "Without `-p`, each line of stdin starts a turn. The request contains all the earlier `user` and `assistant` messages, in order.",
    async (t) => {
      const { requests, stdout } = await t.chat(["First reply.", "Second reply."], ["one", "two"]);
      const said = requests[1]?.messages.filter(({ role }) => role !== "system");
      same(
        "the second request",
        said?.map(({ content }) => content),
        ["one", "First reply.", "two"],
      );
      has(stdout, "First reply.", "Second reply.");
    },
  ),
  core(
    "step 4",
    "forgets on /reset and leaves on /exit",
    "`/reset` empties the history, and `/exit` ends the program. These two lines are not sent to the model.",
    async (t) => {
      const { requests } = await t.chat(["Noted."], ["zebra", "/reset", "two", "/exit", "three"]);
      same("the number of requests", requests.length, 2);
      lacks(requests[1].raw, "zebra", "/reset");
    },
  ),
  core(
    "step 1",
    "reports the endpoint's error",
    "If the HTTP status is not 200, the program prints the server's message on stderr. With `-p`, the exit code is then 1.",
    async (t) => {
      const { stderr, code } = await t.print([
        { status: 404, body: { error: { message: "No such model" } } },
      ]);
      has(stderr, "No such model");
      same("the exit code", code, 1);
    },
  ),
];

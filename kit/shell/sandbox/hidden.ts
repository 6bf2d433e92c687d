// Finds what a confined command must not see: secrets, and the sockets of the person's services.
import fs from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { statOf } from "../../files/index.ts";
import { isSecret } from "../../guard/index.ts";

// These are hidden beside all that the guard calls a secret. Most programs keep their tokens
// somewhere in .config, so all of that is hidden but git's settings.
const PRIVATE_IN_HOME = `.config .config/git/credentials .tagloop .docker .kube .azure .pgpass \
.my.cnf .vault-token .password-store .terraform.d .gem/credentials .cargo/credentials \
.cargo/credentials.toml .m2/settings.xml .gradle/gradle.properties .yarnrc.yml \
.cache/huggingface/token .local/share/keyrings .mozilla .thunderbird .pki .claude.json \
.claude/.credentials.json .codex .gemini`.split(" ");
const HISTORY = /^\..*history$/;
// A line of /proc/net/unix has seven columns, and then the path if the socket has one.
const SOCKET_PATH = /^(?:\S+ +){7}(\/.*)$/gm;

export function secretsInHome(): string[] {
  const names = statOf(homedir())?.isDirectory() ? fs.readdirSync(homedir()) : [];
  const secrets = names.filter((name) => isSecret(name) || HISTORY.test(name));
  return [...secrets, ...PRIVATE_IN_HOME].map((name) => join(homedir(), name));
}

// A read-only mount does not stop a connection, so every socket that has a path is covered.
export function openSockets(): string[] {
  const table = fs.readFileSync("/proc/net/unix", "utf8");
  const paths = new Set([...table.matchAll(SOCKET_PATH)].map(([, path]) => path));
  return [...paths].filter((path) => statOf(path)?.isSocket());
}

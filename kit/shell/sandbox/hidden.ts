// Lists what the sandbox hides: secrets in the home folder, and the sockets of running services.
import fs from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { statOf } from "../../files/index.ts";
import { isSecret } from "../../guard/index.ts";

// We hide these as well as the names that `isSecret` matches. Many programs keep tokens in .config,
// so all of it is hidden except git's settings.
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

// A command can connect to a socket even on a read-only mount, so we hide every socket with a path.
export function openSockets(): string[] {
  const table = fs.readFileSync("/proc/net/unix", "utf8");
  const paths = new Set([...table.matchAll(SOCKET_PATH)].map(([, path]) => path));
  return [...paths].filter((path) => statOf(path)?.isSocket());
}

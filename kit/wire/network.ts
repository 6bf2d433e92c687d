// Turns a network failure into an error with advice on the URL, the TLS certificate or the proxy.
import { type Endpoint, ModelError } from "./model.ts";

const UNTRUSTED = /SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY)|CERT_UNTRUSTED/;
const OWN_CERTIFICATE = `If your company or server uses its own TLS certificate, set \
NODE_EXTRA_CA_CERTS to that certificate's PEM file, in the shell that starts this program.`;
const CHECK_URL = "Check --base-url.";

export function explainBreak(endpoint: Endpoint, error: Error): ModelError {
  const { host } = endpoint.url("");
  return new ModelError("passing", `The stream from ${host} broke off (${causeOf(error)}).`);
}

export function explainNoConnection(endpoint: Endpoint, error: Error): ModelError {
  const url = endpoint.url("");
  const cause = causeOf(error);
  const headline = `Could not reach ${url.host} (${cause}).`;
  if (UNTRUSTED.test(cause)) return new ModelError("lasting", headline, OWN_CERTIFICATE);
  return new ModelError("passing", headline, adviceOnProxy(url) ?? CHECK_URL);
}

// Unlike curl, Node ignores the proxy variables by default.
function adviceOnProxy(url: URL): string | undefined {
  const names = url.protocol === "http:" ? ["HTTP_PROXY", "HTTPS_PROXY"] : ["HTTPS_PROXY"];
  const variable = names.find((name) => process.env[name] || process.env[name.toLowerCase()]);
  if (!variable) return undefined;
  return `${variable} is set, but Node uses a proxy only in version 22.21 or newer, with \
NODE_USE_ENV_PROXY=1 set. If the proxy is not the cause, check --base-url.`;
}

// Whatever went wrong, fetch says only "fetch failed", and keeps the reason in `cause`.
function causeOf(error: Error): string {
  const cause = error.cause as NodeJS.ErrnoException | undefined;
  return String(cause?.code ?? cause?.message ?? error.message);
}

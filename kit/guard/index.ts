// Rates the risk of a command, a path or a network address, and remembers the user's approvals.
export { coversCall, keepApprovals, oneAtATime, prefixToOffer, wholeServer } from "./approvals.ts";
export { rateCommand } from "./commands.ts";
export { rateAddresses } from "./hosts.ts";
export type { Place } from "./paths.ts";
export { isInside, isSecret, ratePath, writeRisk } from "./paths.ts";
export type { Answer, Permit, Request } from "./request.ts";
// nobodyToAsk and userSaidNo are exported only for copies of earlier releases.
export { nobodyToAsk, refusalFor, userSaidNo } from "./request.ts";
export { readScript } from "./script.ts";

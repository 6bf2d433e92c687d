// The guard: rates how risky a command, a path or an address is, and keeps what has been approved.
export { keepApprovals, oneAtATime, prefixToOffer } from "./approvals.ts";
export { rateCommand } from "./commands.ts";
export { rateAddresses } from "./hosts.ts";
export type { Place } from "./paths.ts";
export { isInside, isSecret, ratePath, writeRisk } from "./paths.ts";
export type { Answer, Permit, Request } from "./request.ts";
// nobodyToAsk and userSaidNo are exported only for copies of the released days.
export { nobodyToAsk, refusalFor, userSaidNo } from "./request.ts";
export { readScript } from "./script.ts";

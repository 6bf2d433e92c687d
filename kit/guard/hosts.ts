// Rates an IP address for web_fetch. Private addresses are risky: they reach internal services.
import { BlockList, isIPv6 } from "node:net";
import type { Risk } from "./request.ts";

const THIS_MACHINE = ["0.0.0.0/8", "127.0.0.0/8", "::/127"];
const ITS_NETWORK = ["10.0.0.0/8", "100.64.0.0/10", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"];
const LINK_LOCAL = ["169.254.0.0/16", "fe80::/10"]; // Cloud servers get credentials here.

export function rateAddresses(addresses: string[]): Risk {
  const ranges = new BlockList();
  for (const range of [...THIS_MACHINE, ...ITS_NETWORK, ...LINK_LOCAL]) {
    const [network, bits] = range.split("/");
    ranges.addSubnet(network, Number(bits), familyOf(network));
  }
  const isPrivate = addresses.some((address) => ranges.check(address, familyOf(address)));
  return isPrivate ? { level: "risky", why: "it is a private address" } : { level: "ordinary" };
}

function familyOf(address: string): "ipv4" | "ipv6" {
  return isIPv6(address) ? "ipv6" : "ipv4";
}

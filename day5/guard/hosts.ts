// How risky it is to fetch from an address. Private ones reach what the internet cannot.
import { BlockList, isIPv6 } from "node:net";
import type { Risk } from "./permit.ts";

const PRIVATE = [
  ...["0.0.0.0/8", "127.0.0.0/8", "::/127"], // this machine
  ...["10.0.0.0/8", "100.64.0.0/10", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"], // its network
  ...["169.254.0.0/16", "fe80::/10"], // link-local, where clouds hand out credentials
];

export function addressLevel(addresses: string[]): Risk {
  const family = (address: string) => (isIPv6(address) ? "ipv6" : "ipv4");
  const ranges = new BlockList();
  for (const [network, bits] of PRIVATE.map((range) => range.split("/"))) {
    ranges.addSubnet(network, Number(bits), family(network));
  }
  const isPrivate = addresses.some((address) => ranges.check(address, family(address)));
  return isPrivate ? { level: "risky", why: "it is a private address" } : { level: "ordinary" };
}

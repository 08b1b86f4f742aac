// What a process and its descendants have used, from Linux's /proc.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

const [TICKS_A_SECOND, PAGE_BYTES] = ["CLK_TCK", "PAGESIZE"].map((name) => Number(execFileSync("getconf", [name])));

function stat(pid) {
  try {
    const text = readFileSync(`/proc/${pid}/stat`, "utf8");
    // proc(5) numbers the fields from 1, and the second is a name that may hold spaces.
    const fields = text.slice(text.lastIndexOf(")") + 2).split(" ").map(Number);
    const field = (number) => fields[number - 3];
    const ticks = field(14) + field(15) + field(16) + field(17);
    return [{ pid: Number(pid), parent: field(4), ticks, pages: field(24) }];
  } catch {
    return []; // It ended after it was listed.
  }
}

export function usage(root) {
  const all = readdirSync("/proc").filter((name) => /^\d+$/.test(name)).flatMap(stat);
  const tree = all.filter(({ pid }) => pid === root);
  if (!tree.length) throw new Error("The server has gone.");
  for (const member of tree) tree.push(...all.filter(({ parent }) => parent === member.pid));
  const total = (name) => tree.reduce((sum, member) => sum + member[name], 0);
  return { cpuMs: 1000 * total("ticks") / TICKS_A_SECOND, rssMb: total("pages") * PAGE_BYTES / 1e6 };
}

// The benchmark has a worker of its own, so that the machine stays responsive and leaving it ends the work at once.
import { listRows, timeRow } from "../../bench/harness";
import type { Firmware } from "../../machine/chip";
import { record } from "../../machine/value";

onmessage = ({ data }: MessageEvent<{ firmware: Firmware; row: number }>) => {
  const row = listRows({ firmware: data.firmware, full: false })[data.row];
  if (row) timeRow(row).then((result) => postMessage(record({ ...result })), reportError);
  else postMessage(null);
};

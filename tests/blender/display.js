import { spawn } from "node:child_process";
import { once } from "node:events";

/** A private X display, so that Blender can open a window. `env` points programs to it. */
export async function startDisplay() {
  const server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [number] = await once(server.stdout, "data");
  return { env: { DISPLAY: `:${String(number).trim()}`, WAYLAND_DISPLAY: "" }, stop: () => server.kill() };
}

import { run } from "../support/service.js";

/** Writes privkey.pem and a self-signed fullchain.pem for localhost, as the user in `options` if it names one. */
export function certify(folder, options) {
  const words =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout privkey.pem -out fullchain.pem";
  return run("openssl", words.split(" "), { cwd: folder, ...options });
}

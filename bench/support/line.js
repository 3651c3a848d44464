import { connect } from "node:net";

const received = Buffer.alloc(1 << 16);

/**
 * One connection that posts JSON to the workers' routes, a request at a time. It takes a fraction of the processor
 * time that `fetch` does, which matters where it shares its cores with the service.
 */
export class Line {
  #text = "";
  #waiting;

  constructor(service, localAddress) {
    const { hostname, port } = new URL(service.url);
    const callback = (size) => void this.#take(received.latin1Slice(0, size));
    this.socket = connect({
      host: hostname,
      port,
      localAddress,
      noDelay: true,
      onread: { buffer: received, callback },
    });
    this.socket.on("error", () => {});
    this.socket.on("close", () => this.#waiting?.reject(new Error("The connection was closed.")));
  }

  #take(more) {
    const text = (this.#text += more);
    const bodyAt = text.indexOf("\r\n\r\n") + 4;
    const lengthAt = text.indexOf("content-length: ") + "content-length: ".length;
    if (bodyAt < 4 || text.length < bodyAt + parseInt(text.slice(lengthAt, bodyAt))) return;
    this.#text = "";
    if (text.startsWith("HTTP/1.1 200")) this.#waiting.resolve(JSON.parse(text.slice(bodyAt)));
    else this.#waiting.reject(new Error(`${text.slice(9, 12)} ${text.slice(bodyAt)}`));
  }

  /** Resolves with the reply to ASCII `fields`, and rejects unless its status is 200. */
  post(route, fields) {
    const body = JSON.stringify(fields);
    return new Promise((resolve, reject) => {
      if (this.socket.destroyed) return reject(new Error("The connection is closed."));
      this.#waiting = { resolve, reject };
      const head = `POST /api/v1/worker/${route} HTTP/1.1\r\nhost: bench\r\ncontent-length: ${body.length}`;
      this.socket.write(`${head}\r\n\r\n${body}`, "latin1");
    });
  }
}

import { readFileSync } from "node:fs";
import * as grpc from "@grpc/grpc-js";
import { kind, number } from "./checks.js";
import { EigendexError, ofCall, ofFile, requireWithin } from "./errors.js";
import { EigendexServiceDefinition as service } from "./generated/eigendex/v1/service.js";

export const DEFAULT_TIMEOUT = 60_000;
const MAX_REQUEST_BYTES = 96 << 20;
const MAX_REPLY_BYTES = 256 << 20;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\]):\d+$/;

type Methods = typeof service.methods;
export type MethodName = keyof Methods;
export type Request<M extends MethodName> = Parameters<Methods[M]["requestType"]["fromPartial"]>[0];
export type Reply<M extends MethodName> = ReturnType<Methods[M]["responseType"]["decode"]>;

/** Paths of PEM files: the authorities to trust in place of Node's, and one's own identity. */
export interface Tls {
  ca?: string;
  certificate?: string;
  key?: string;
}

export interface CallOptions {
  /** Each call's deadline in milliseconds: a minute by default, and none if `Infinity`. */
  timeout?: number;
  /** Cancels the calls under way, which then fail as `CANCELLED`. */
  signal?: AbortSignal;
}

export const CALL_OPTIONS = {
  timeout: number,
  signal: kind("an AbortSignal", (value) => value instanceof AbortSignal),
};

const retries = {
  name: Object.values(service.methods)
    .filter((method) => "idempotencyLevel" in method.options)
    .map((method) => ({ service: service.fullName, method: method.name })),
  retryPolicy: {
    maxAttempts: 5,
    initialBackoff: "0.1s",
    maxBackoff: "1s",
    backoffMultiplier: 2,
    retryableStatusCodes: ["UNAVAILABLE"],
  },
};

/** Makes the API's calls on one channel. */
export class Connection {
  readonly #channel: grpc.Client;
  readonly #headers = new grpc.Metadata();

  constructor(address: string, apiKey?: string, tls?: Tls | boolean) {
    if (apiKey !== undefined) {
      // gRPC would show a header that it cannot send.
      if (!/^[!-~]+$/.test(apiKey.trim())) {
        throw new EigendexError(
          "INVALID_ARGUMENT",
          "an API key must be printable ASCII with no spaces",
        );
      }
      this.#headers.set("authorization", `Bearer ${apiKey.trim()}`);
    }
    tls ??= apiKey !== undefined && !LOOPBACK.test(address);
    const security = tls ? secure(tls === true ? {} : tls) : grpc.credentials.createInsecure();
    this.#channel = new grpc.Client(address, security, {
      "grpc.max_receive_message_length": MAX_REPLY_BYTES,
      "grpc.service_config": JSON.stringify({ loadBalancingConfig: [], methodConfig: [retries] }),
      // Calls with no deadline must still notice a server that has vanished.
      "grpc.keepalive_time_ms": 60_000,
      "grpc.enable_channelz": 0,
    });
  }

  async call<M extends MethodName>(
    method: M,
    request: Request<M>,
    { timeout = DEFAULT_TIMEOUT, signal }: CallOptions,
  ): Promise<Reply<M>> {
    const bytes = encode(method, request);
    try {
      return await new Promise((resolve, reject) => {
        const call = this.#channel.makeUnaryRequest(
          ...route(method),
          bytes,
          this.#headers,
          { deadline: Date.now() + timeout },
          (error, reply) => {
            if (reply) resolve(reply);
            else reject(error ?? new EigendexError("INTERNAL", "the server sent no reply"));
          },
        );
        cancelOn(signal, call);
      });
    } catch (error) {
      throw ofCall(error);
    }
  }

  /** Opens a streaming call, with no deadline. On the wire, every kind is a two-way stream. */
  stream<M extends MethodName>(
    method: M,
    signal?: AbortSignal,
  ): grpc.ClientDuplexStream<Buffer, Reply<M>> {
    const call = this.#channel.makeBidiStreamRequest(...route(method), this.#headers);
    // Readers see the error too, but a call that nobody reads any more must not end the process.
    call.on("error", () => undefined);
    cancelOn(signal, call);
    return call;
  }

  close(): void {
    this.#channel.close();
  }
}

export function encode<M extends MethodName>(method: M, request: Request<M>): Buffer {
  const type = service.methods[method].requestType as unknown as {
    fromPartial(request: Request<M>): unknown;
    encode(message: unknown): { finish(): Uint8Array };
  };
  let bytes: Uint8Array;
  try {
    bytes = type.encode(type.fromPartial(request)).finish();
  } catch (cause) {
    throw new EigendexError("INVALID_ARGUMENT", (cause as Error).message, { cause });
  }
  requireWithin(bytes.length, MAX_REQUEST_BYTES, "bytes in a request");
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

function route<M extends MethodName>(method: M) {
  const { name, responseType } = service.methods[method];
  return [
    `/${service.fullName}/${name}`,
    (request: Buffer) => request,
    (reply: Buffer) => responseType.decode(reply) as Reply<M>,
  ] as const;
}

function cancelOn(signal: AbortSignal | undefined, call: grpc.ClientUnaryCall): void {
  if (!signal) return;
  const cancel = call.cancel.bind(call);
  if (signal.aborted) cancel();
  signal.addEventListener("abort", cancel);
  call.once("status", () => {
    signal.removeEventListener("abort", cancel);
  });
}

function secure({ ca, certificate, key }: Tls): grpc.ChannelCredentials {
  const files = [pem(ca), pem(key), pem(certificate)] as const;
  try {
    return grpc.credentials.createSsl(...files);
  } catch (cause) {
    const message = `cannot use those TLS files: ${(cause as Error).message}`;
    throw new EigendexError("INVALID_ARGUMENT", message, { cause });
  }
}

function pem(path?: string): Buffer | undefined {
  if (path === undefined) return undefined;
  try {
    const text = readFileSync(path);
    if (text.includes("-----BEGIN ")) return text;
  } catch (error) {
    throw ofFile(error, "INVALID_ARGUMENT", `read ${path}`);
  }
  throw new EigendexError("INVALID_ARGUMENT", `${path} is not a PEM file`);
}

export { Client, type ClientOptions } from "./client.js";
export type { CallOptions, Tls } from "./connection.js";
export type { Details, Item, Listener, Report } from "./enrollment.js";
export { EigendexError, type Reason } from "./errors.js";
export type { Gallery } from "./gallery.js";
export type { Picture, Source } from "./images.js";
export type { Operation } from "./operation.js";
export type { SearchOptions, Settings } from "./options.js";
export type * from "./generated/eigendex/v1/eigenspace.js";
export {
  Change,
  Labelling,
  type Enrolled,
  type Entry,
  type ListEntriesResponse,
} from "./generated/eigendex/v1/entry.js";
export type { CheckResponse, Conflict, GalleryStatus } from "./generated/eigendex/v1/gallery.js";
export type { Box, Eyes, Pixels } from "./generated/eigendex/v1/image.js";
export {
  Stage,
  type Operation as OperationState,
  type Progress,
} from "./generated/eigendex/v1/operation.js";
export {
  Verdict,
  type Match,
  type SearchResult,
  type Subject,
  type VerifyResponse,
} from "./generated/eigendex/v1/search.js";
export { Crop, Features, Method } from "./generated/eigendex/v1/settings.js";

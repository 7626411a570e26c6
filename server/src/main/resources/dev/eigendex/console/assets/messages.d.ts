// The API's messages in their JSON form, as far as the console reads them. See proto/eigendex/v1.

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Image {
  file: string;
  box?: Box;
}

/** A picture to search for, with the id of its entry if it is a stored one. */
export interface Query {
  image: Image;
  id?: string;
}

export interface Pixels {
  width: number;
  height: number;
  samples: string;
}

export interface Entry {
  id: string;
  label?: string;
  pose?: number;
  metadata: Record<string, string>;
}

export interface Page {
  entries: Entry[];
  nextPageToken: string;
}

export interface Enrolled {
  change: "CHANGE_ADDED" | "CHANGE_REPLACED" | "CHANGE_UNCHANGED";
  labelling: "LABELLING_PLAIN" | "LABELLING_KEPT" | "LABELLING_TAKEN";
  notes: string[];
}

export interface Match extends Entry {
  distance: number;
  strangerChance?: number;
}

export interface Subject {
  box?: Box;
  verdict: string;
  matches: Match[];
}

export interface SearchResult extends Subject {
  subjects: Subject[];
  notes: string[];
}

export interface Projection {
  coordinates: number[];
  generation: string;
}

export interface Eigenimages {
  mean: Pixels;
  eigenimages: { picture: Pixels; variance: number }[];
}

export interface Reconstruction {
  frame: Pixels;
  steps: { components: number; picture: Pixels; error: number }[];
}

export interface Components {
  variance?: number;
  count?: number;
  grid?: { rows: number; columns: number };
}

export interface Settings {
  features: string;
  method: string;
  components: Components;
  frame: { width: number; height: number };
  crop: string;
  falseAccept: number;
}

export interface Progress {
  stage: string;
  done: string;
  total: string;
}

export interface Operation {
  id: string;
  progress: Progress;
  generation?: string;
  failure?: { reason: string; message: string };
}

export interface Status {
  conflicts: { label: string; other: string; pictures: number }[];
  settings: Settings;
  featuresInUse: string;
  images: number;
  labels: number;
  generation: string;
  components: number;
  learnedAt?: string;
  pendingChanges: string;
  relearnReason: string;
  running?: Progress;
  lastFailure?: { at: string; message: string };
}

// The labels that a chosen folder gives, by the same rules as the command's FolderLayout.

const SPLIT =
  /^(.*[-_ ])?(train(ing)?|val(id(ation)?)?|test(ing)?|dev|eval|gallery|probes?|query)[-_ ]?(set|data|images|\d*)$/i;

/** @param {File} file */
const foldersOf = (file) => file.webkitRelativePath.split("/").slice(1, -1);

/** @param {File} file */
export const subFolder = (file) => foldersOf(file)[0];

/** Points out sub-folders that would give labels that nobody meant. @param {File[]} pictures */
export function layoutWarning(pictures) {
  /** @type {Map<string, Set<string>>} */
  const holders = new Map();
  for (const file of pictures) {
    const label = subFolder(file);
    if (label !== undefined) {
      holders.set(label, (holders.get(label) ?? new Set()).add(foldersOf(file).join("/")));
    }
  }
  /** @param {string} label */
  const isDivided = (label) => (holders.get(label)?.size ?? 0) > 1;
  const labels = [...holders.keys()].sort();
  const splits = labels.filter((label) => SPLIT.test(label));
  // One such name among others may be a subject, as a train is among vehicles.
  if (splits.length > 1 || splits.some((label) => labels.length === 1 || isDivided(label))) {
    const names = splits.map((label) => `“${label}”`).join(", ");
    return `These labels look like parts of a data set: ${names}. If the subjects’ folders are inside those, choose each part instead.`;
  }
  const [first] = labels;
  if (first === undefined) {
    return pictures.length > 0
      ? "No picture is in a sub-folder, so none gets a label unless you type one."
      : "";
  }
  return labels.length === 1
    ? `Every picture in the only sub-folder gets the one label “${first}”. If that holds several subjects, choose a folder with a sub-folder for each.`
    : "";
}

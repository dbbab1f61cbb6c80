// Formats text and server messages for display.

/** @param {string} text */
export function capitalize(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text */
export function formatSentence(text) {
  return capitalize(text).replace(/(?<![.?!])$/, ".");
}

/**
 * Formats the name of a field's owner, such as "Node A".
 * @type {(kind: string, name: string) => string}
 */
export const formatOwner = (kind, name) => `${capitalize(kind)} ${name}`;

/** @type {(count: number, noun: string) => string} */
export const formatCount = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Formats `message` as a sentence, and replaces each spec key with its label in the settings panel.
 * @type {(spec: Spec | null, message: string) => string}
 */
export function formatServerMessage(spec, message) {
  const settings = spec?.settings.flatMap((group) => group.settings) ?? [];
  return formatSentence(message).replace(/`(\w+)`/g, (code, key) => {
    const setting = settings.find(({ id }) => id.split(".").at(-1) === key);
    return setting ? `“${setting.label}” under Settings` : code;
  });
}

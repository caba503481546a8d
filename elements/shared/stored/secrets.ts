/** Parts of a word that name a secret, in the languages of the kit's packs. */
const SECRET_PARTS = [
  /pass ?(word|wd|code|phrase|key)|secret|credential|(api|access|private|license|ssh) ?key/,
  /(security|verification|recovery|backup|access|auth[a-z]{0,12}|time|factor|digit) code/,
  /card number|credit card|social security|(seed|recovery) phrase/,
  /passwort|kennwort|geheim|contraseña|mot de passe|パスワード|暗証|認証コード|秘密|كلمة (المرور|السر)/,
];
/** Words that name a secret only when they stand alone. */
const SECRET_WORD = /\b(pass|pwd?|pin|t?otp|2 ?fa|mfa|cv[cv]|ssn|token|bearer|authorization|cookie|clave)\b/;

/** Whether any of the names and labels of a field says that it is for a password, a key or the like. */
export function namesSecret(...names: unknown[]): boolean {
  const words = names
    .filter((name) => typeof name === 'string')
    .join('\n')
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[_.-]/g, ' ')
    .toLowerCase();
  return [...SECRET_PARTS, SECRET_WORD].some((pattern) => pattern.test(words));
}

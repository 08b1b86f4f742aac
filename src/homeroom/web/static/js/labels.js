// A refusal names a field as programs do. A person knows it by its label.

// Its own words, without a hint or the options of a list.
function labelOf(field) {
  const label = field.type === "radio" ? field.closest("fieldset")?.querySelector("legend") : field.labels?.[0];
  const words = label && [...(label.querySelector(":scope > span") ?? label).childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
  return words?.map((node) => node.textContent).join("").trim() || field.getAttribute("aria-label");
}

// The name may be one step of a field's, as "faces" is of "faces.0". Of several such, the one at fault is wanted.
function fieldCalled(form, name) {
  const fields = [...form.elements].filter((field) => field.name?.replace("[]", "").split(".").includes(name) && labelOf(field));
  return fields.find(({ validity }) => !validity.valid) ?? fields.find((field) => field.name === name) ?? fields[0];
}

// Only the name that starts a sentence: any other may be what somebody typed.
export function withLabels(message, form) {
  return message.replace(/(^|\. )“([^”]+)”/g, (whole, before, name) => {
    const field = form && fieldCalled(form, name);
    return field ? `${before}“${labelOf(field)}”` : whole;
  });
}

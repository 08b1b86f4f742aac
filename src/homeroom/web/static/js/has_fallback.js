// Firefox before 121 drops every CSS rule with :has() in it. There, the style sheets are loaded again with an attribute
// in place of each :has(), and those attributes are kept up to date. Other browsers run none of this.
//
// It takes one selector in each :has(), about descendants, with parentheses at most two deep inside it.

const HAS = /:has\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)/g;

// For each selector inside a :has(), its attribute. Painting leaves data-local attributes alone.
const attributes = new Map();

function rewrite(css) {
  return css.replace(/\/\*.*?\*\//gs, "").replace(HAS, (_, inner) => {
    if (!attributes.has(inner)) attributes.set(inner, `data-local-has-${attributes.size}`);
    // The :is() matches anything. It is there to give the rule the specificity that :has() would.
    return `:where([${attributes.get(inner)}]):is(*, * ${inner})`;
  });
}

function ancestorsOf(elements) {
  const ancestors = new Set();
  for (let element of elements) while ((element = element.parentElement) && !ancestors.has(element)) ancestors.add(element);
  return ancestors;
}

function mark() {
  for (const [inner, attribute] of attributes) {
    const candidates = ancestorsOf(document.querySelectorAll(`* ${inner}`));
    for (const element of [...candidates, ...document.querySelectorAll(`[${attribute}]`)]) {
      element.toggleAttribute(attribute, Boolean(element.querySelector(`:scope ${inner}`)));
    }
  }
}

function keepMarking() {
  let frame;
  const changes = new MutationObserver(markSoon);
  function markSoon() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => {
      mark();
      changes.takeRecords();
    });
  }
  mark();
  changes.observe(document.body, { subtree: true, childList: true, attributes: true });
  document.addEventListener("input", markSoon);
}

async function rewritten({ href }) {
  const sheet = new CSSStyleSheet();
  const css = await (await fetch(href)).text();
  // A constructed sheet would look for its pictures beside the page.
  sheet.replaceSync(rewrite(css).replace(/url\("([\w./-]+)"\)/g, (_, path) => `url("${new URL(path, href)}")`));
  return sheet;
}

async function standIn() {
  const originals = [...document.styleSheets].filter((sheet) => sheet.href?.startsWith(location.origin));
  document.adoptedStyleSheets = await Promise.all(originals.map(rewritten));
  for (const sheet of originals) sheet.disabled = true;
  keepMarking();
}

if (!CSS.supports("selector(:has(*))")) standIn();

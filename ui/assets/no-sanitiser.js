// Stands in for DOMPurify, which NiceGUI would load on every page. No page here shows markup that a player wrote.
export default {
  sanitize() {
    throw new Error("DOMPurify is left out: see replace_sanitiser in ui/server/internals.py");
  },
};

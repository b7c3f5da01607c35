// Loaded before Streamlit, and written so that any browser can read it.
(function () {
  try {
    RegExp("", "v");  // Streamlit's own need, which nothing can stand in for: Safari 17, Firefox 116, Chrome 112
    document.querySelector(":popover-open");  // the menu's: Firefox 125, Chrome 114
  } catch (_tooOld) {
    document.documentElement.setAttribute("data-connection", "old");
    return;
  }
  var iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
  if (!iterators.toArray) iterators.toArray = function () { return Array.from(this); };
  if (!Promise.withResolvers) {
    Promise.withResolvers = function () {
      var made = {};
      made.promise = new Promise(function (resolve, reject) { made.resolve = resolve; made.reject = reject; });
      return made;
    };
  }
})();

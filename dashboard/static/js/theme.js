// The dark or the bright theme. Each page has this script inline, so that it runs before anything is painted.
// The choice is a cookie, which unlike the browser's storage holds for every port, and so for every invitation.
{
  const root = document.documentElement;
  const browserBar = document.head.appendChild(Object.assign(document.createElement("meta"), { name: "theme-color" }));
  const show = (bright) => {
    [root.dataset.theme, root.style.colorScheme, browserBar.content] = bright ? ["bright", "light", "white"] : ["dark", "dark", "black"];
    dispatchEvent(new Event("themechange"));
  };
  show(document.cookie.split("; ").includes("velada-theme=bright"));
  addEventListener("click", ({ target }) => {
    if (!target.closest(".theme-switch")) return;
    show(root.dataset.theme === "dark");
    document.cookie = `velada-theme=${root.dataset.theme}; max-age=31536000; path=/; samesite=lax`;
  });
}

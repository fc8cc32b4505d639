// A phone's browser hides its own Print deep in a menu.
document.getElementById("print").addEventListener("click", () => print());

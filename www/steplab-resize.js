// Optional, for a page that holds steplab iframes: makes each as tall as its figure.
(() => {
  const frames = () => Array.from(document.querySelectorAll("iframe"));
  addEventListener("message", ({ data, source }) => {
    if (data?.subject !== "steplab.resize" || !Number.isFinite(data.height)) return;
    const frame = frames().find((frame) => frame.contentWindow === source);
    if (frame) Object.assign(frame.style, { boxSizing: "content-box", height: `${data.height}px` });
  });
  // Frames that loaded before this script report again.
  for (const frame of frames()) frame.contentWindow?.postMessage({ subject: "steplab.resize", action: "ready" }, "*");
})();

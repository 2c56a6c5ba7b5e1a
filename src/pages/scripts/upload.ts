/** Shows how much of an upload has been sent. Without it, the browser posts the same form. */
export const UPLOAD_SCRIPT = `
const form = document.getElementById("upload");
const button = form.querySelector("button");
const bar = form.querySelector("progress");
const status = form.querySelector("[role=status]");
const settle = (text) => {
  button.disabled = false;
  bar.hidden = true;
  status.textContent = text;
};
addEventListener("pageshow", () => settle(""));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const request = new XMLHttpRequest();
  request.open("POST", form.action);
  request.responseType = "document";
  request.upload.addEventListener("progress", ({ loaded, total }) => {
    bar.value = loaded / total;
    status.textContent = loaded < total ? "Uploading, " + Math.floor(100 * bar.value) + "%" : "Uploaded";
  });
  request.addEventListener("load", () => {
    if (request.responseURL !== form.action) location.assign(request.responseURL);
    else settle(request.response?.getElementById("detail")?.textContent ?? "The server answered " + request.status + ".");
  });
  request.addEventListener("error", () => settle("The upload was cut off. Check the connection and the files' size."));
  button.disabled = true;
  bar.value = 0;
  bar.hidden = false;
  request.send(new FormData(form));
});
`;

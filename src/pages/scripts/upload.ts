/** Shows progress and waits for the run, so that an error finds the form and its files in place. Without it, the browser posts the same form. */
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
addEventListener("pageshow", ({ persisted }) => persisted && settle(""));
const follow = ({ responseURL, response, status: code }) => {
  if (code === 401) return settle("Your sign-in has lapsed. Sign in again in another tab, then send this form again.");
  if (code >= 400) return settle(response?.getElementById("detail")?.textContent ?? "The server answered " + code + ".");
  if (!response.querySelector("progress[aria-label=Triage]")) return location.assign(responseURL);
  status.textContent = "Triage is under way. If you leave, the run goes on.";
  bar.removeAttribute("value");
  const poll = new XMLHttpRequest();
  poll.open("GET", responseURL);
  poll.responseType = "document";
  poll.addEventListener("load", () => follow(poll));
  poll.addEventListener("error", () => location.assign(responseURL));
  setTimeout(() => poll.send(), 500);
};
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const request = new XMLHttpRequest();
  request.open("POST", form.action);
  request.responseType = "document";
  request.upload.addEventListener("progress", ({ loaded, total }) => {
    bar.value = loaded / total;
    status.textContent = loaded < total ? "Uploading, " + Math.floor(100 * bar.value) + "%" : "Uploaded";
  });
  request.addEventListener("load", () => follow(request));
  request.addEventListener("error", () => settle("The upload was cut off. Check the connection and the files' size."));
  button.disabled = true;
  bar.value = 0;
  bar.hidden = false;
  request.send(new FormData(form));
});
`;

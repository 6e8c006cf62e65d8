// On the Start page, a whole campaign is sent as it is, since it may be far too large for the paste box.
{
  const LARGEST_PASTE = 5 * 1024 * 1024;
  const panel = document.getElementById("uploading");
  const [words, bar] = [panel.querySelector("span"), panel.querySelector("progress")];

  const setBusy = (busy) => {
    panel.hidden = !busy;
    for (const control of document.querySelectorAll("main button, main input[type=file]")) control.disabled = busy;
  };

  const upload = (file) => {
    const request = new XMLHttpRequest();
    request.open("POST", `/start/upload?name=${encodeURIComponent(file.name)}`);
    request.setRequestHeader("HX-Request", "true");
    request.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / (total || 1));
    request.upload.onload = () => {
      words.textContent = `Checking ${file.name}…`;
      bar.removeAttribute("value");
    };
    request.onload = () => {
      setBusy(false);
      if (request.status === 200) location.assign(request.getResponseHeader("HX-Redirect"));
      else document.getElementById("toasts").innerHTML = request.responseText;
    };
    request.onerror = () => {
      setBusy(false);
      panel.hidden = false;
      words.textContent = `${file.name} could not be sent. Check that Droidbay is running, and choose it again.`;
      bar.value = 0;
    };
    words.textContent = `Sending ${file.name}…`;
    bar.value = 0;
    setBusy(true);
    panel.scrollIntoView({ block: "nearest" });
    request.send(file);
  };

  const chooser = Object.assign(document.createElement("input"), { type: "file", accept: ".droidbay,.json" });
  chooser.addEventListener("change", () => {
    if (chooser.files[0]) upload(chooser.files[0]);
    chooser.value = "";
  });
  document.getElementById("choose-campaign").addEventListener("click", () => chooser.click());

  // Caught on the way down, before the paste box takes a file that it can't hold.
  const takeCampaign = (event) => {
    const file = (event.dataTransfer ?? event.target).files?.[0];
    if (!file || (!file.name.endsWith(".droidbay") && file.size <= LARGEST_PASTE)) return;
    event.preventDefault();
    event.stopPropagation();
    upload(file);
    if (event.type === "change") event.target.value = "";
  };
  for (const type of ["change", "drop"]) window.addEventListener(type, takeCampaign, true);
}

// A guest's key comes in the link's fragment, which is then taken out of the browser's history.

document.getElementById("key").value = location.hash.slice(1);
history.replaceState(null, "", location.pathname);

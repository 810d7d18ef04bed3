// A script's request waits until the lesson is worked out. After that the page itself comes at once.
fetch(location.href).then(() => location.reload());

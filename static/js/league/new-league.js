// A new league is most likely in this device's time zone.
const zones = document.querySelector("[name=timezone]");
const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
if ([...zones.options].some(({ value }) => value === own)) zones.value = own;

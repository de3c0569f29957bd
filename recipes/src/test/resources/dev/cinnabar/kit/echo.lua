-- Returns a reply of every shape around its arguments.
return {args, false, true, 7.9, {}, redis.status_reply('FINE'), {{#keys}}}

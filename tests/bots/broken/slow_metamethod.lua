-- expect: steps
function move(game)
  local t = setmetatable({}, { __len = rawlen, __index = rawlen })
  while true do local _, _, _ = #t, t[1], t.x end
end

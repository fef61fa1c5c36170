-- expect: steps
function move(game)
  local closable = setmetatable({}, { __close = type })
  while true do local _ <close> = closable end
end

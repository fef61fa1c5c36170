-- expect: steps
function move(game)
  local t = {}
  for _, library in ipairs({ math, string, table }) do
    for _, f in pairs(library) do t[f] = true end
  end
  while true do local _ = t[print] end
end

-- expect: steps
function move(game)
  local source = "--[[" .. string.rep("\n", 100000) .. "]]"
  while true do load(source) end
end

-- expect: steps
function move(game)
  local replacement = string.rep("%0", 10000)
  while true do string.gsub("", "", replacement) end
end

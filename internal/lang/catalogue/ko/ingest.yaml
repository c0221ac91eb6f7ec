# Decoding
"a binary file, not text": "텍스트가 아닌 바이너리 파일입니다"
"a binary file, not text; give the editor's .log file, or a zip, gz or zst of it": "텍스트가 아닌 바이너리 파일입니다. 에디터의 .log 파일이나 그것을 압축한 zip, gz, zst를 지정하세요"
"unknown encoding %q; use a name such as utf-8, utf-16le, cp949, shift_jis or windows-1252": "알 수 없는 인코딩 %q입니다. utf-8, utf-16le, cp949, shift_jis, windows-1252 같은 이름을 쓰세요"
"line %d: the encoding changes here; save the file in one encoding": "%d번째 줄: 여기서 인코딩이 바뀝니다. 파일을 한 가지 인코딩으로 저장하세요"
"line %d: longer than the limit of %d MiB; if this is a log, remove that line": "%d번째 줄: 한도인 %d MiB보다 깁니다. 로그가 맞다면 그 줄을 지우세요"
"more than the limit of %d million lines; split it": "줄 수가 한도인 %d백만 줄을 넘습니다. 파일을 나누세요"

# Flaws
"line %d: the encoding changes here, as when >> appends to a file, so text was lost; save each part as a file of its own": "%d번째 줄: >>로 덧붙였을 때처럼 여기서 인코딩이 바뀌어 일부 내용을 읽지 못했습니다. 각 부분을 별도의 파일로 저장하세요"
"line %d: bytes that are not text hide part of the line; name the file's encoding with --encoding, or remove the line": "%d번째 줄: 텍스트가 아닌 바이트 때문에 줄의 일부를 읽지 못했습니다. --encoding으로 파일의 인코딩을 지정하거나 그 줄을 지우세요"
"line %d: stray bytes that are not text were read as U+FFFD": "%d번째 줄: 텍스트가 아닌 바이트를 U+FFFD로 읽었습니다"
"line %d: a git conflict marker; both versions were read": "%d번째 줄: git 충돌 표시가 있습니다. 양쪽 내용을 모두 읽었습니다"
"line %d: another line begins in the middle of this one, so the text before it is cut and was not judged; give each process a log of its own, or break the line there": "%d번째 줄: 줄 중간에서 다른 줄이 시작되어, 그 앞의 잘린 내용은 판정하지 않았습니다. 프로세스마다 로그 파일을 따로 쓰거나 그 자리에서 줄을 나누세요"

# Files and folders
"no such file; did you mean %s?": "파일이 없습니다. 혹시 %s인가요?"
"no such file; the editor's log is Saved/Logs/<project>.log": "파일이 없습니다. 에디터의 로그는 Saved/Logs/<프로젝트>.log입니다"
"no such file: a backslash before the closing quote joined the next arguments to the name; leave that backslash out": "파일이 없습니다. 닫는 따옴표 앞의 역슬래시 때문에 뒤의 인자가 이름에 붙었습니다. 그 역슬래시를 빼세요"
"no file matches; the editor's logs are in Saved/Logs": "일치하는 파일이 없습니다. 에디터의 로그는 Saved/Logs에 있습니다"
"the folder holds no %s file": "폴더에 %s 파일이 없습니다"
"a link to something that is not there; mend or remove the link": "링크가 가리키는 대상이 없습니다. 링크를 고치거나 지우세요"
"a Git LFS pointer, not the log itself; run git lfs pull, or check out with lfs: true": "로그가 아닌 Git LFS 포인터입니다. git lfs pull을 실행하거나 lfs: true로 체크아웃하세요"
"a report that tracecheck wrote, not a log; give the editor's .log file": "로그가 아니라 tracecheck가 쓴 보고서입니다. 에디터의 .log 파일을 지정하세요"
"another program holds it and lets no other read it; close that program": "다른 프로그램이 파일을 독점하고 있어 읽을 수 없습니다. 그 프로그램을 닫으세요"
"the file was started afresh while it was read, as when the editor starts; run again, on the -backup- copy for the earlier play": "읽는 도중에 파일이 새로 시작되었습니다(에디터를 시작하면 이렇게 됩니다). 다시 실행하세요. 이전 플레이는 -backup- 사본에 있습니다"

# Archives
"the archive holds no %s file": "압축 파일에 %s 파일이 없습니다"
"broken archive (%v); pack or download it again": "압축 파일이 손상되었습니다(%v). 다시 압축하거나 내려받으세요"
"it does not begin as its name says": "내용이 확장자와 맞지 않습니다"
"tar, 7z, rar, xz and bzip2 archives are not read; unpack it, or use zip": "tar, 7z, rar, xz, bzip2 압축 파일은 읽지 않습니다. 압축을 풀거나 zip을 쓰세요"
"the archive has a password; unpack it first": "압축 파일에 암호가 걸려 있습니다. 먼저 압축을 푸세요"
"the archive uses Deflate64, as Explorer does for large files; unpack it, or zip it with tar -a -c -f": "탐색기가 큰 파일에 쓰는 Deflate64 방식의 압축 파일입니다. 압축을 풀거나 tar -a -c -f로 다시 압축하세요"
"archives are nested more than %d deep; unpack it first": "압축 파일이 %d단계보다 깊게 중첩되어 있습니다. 먼저 압축을 푸세요"
"more than the limit of %d logs in one call; split the archive": "한 번에 읽을 수 있는 로그 한도인 %d개를 넘습니다. 압축 파일을 나누세요"
"unpacks to more than the limit of %d GiB; split it": "압축을 풀면 한도인 %d GiB를 넘습니다. 파일을 나누세요"

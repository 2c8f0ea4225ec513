// Package snapshot keeps what the steps of a page did in a text file beside the
// page, and says in plain words how a later run differs from it.
//
// A snapshot is an outline, indented by two spaces:
//
//	format: 1
//	engine: terraform@1.15.5
//
//	step: repair
//	  scenario: main
//	  command: apply
//	  result: ok
//	  apply phase: process 4 of demo, walk 3
//	    ApplyResourceChange (update): demo_server.web
//	      > config: {id = null, name = "web", size = "small"}
//	      > planned_state: as config but {id = "web-1"}
//	      Update()
//	        PUT /servers/web-1: 200
//	      < new_state: as planned_state
//
// Every format that was ever released must stay readable. A check therefore
// never compares the file's text with a fresh encoding: it decodes the file
// into steps, and compares those with the Behaviour of the run's steps. What is
// abbreviated and where lines break can change without raising an alarm.
package snapshot
